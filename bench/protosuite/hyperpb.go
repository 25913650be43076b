//go:build amd64 || arm64

package protosuite

import "buf.build/go/hyperpb"

// hyperpbLibrary has only the arena job.
type hyperpbLibrary struct {
	library
	input
}

func bindHyperpb(in input) library { return hyperpbLibrary{input: in} }

func (h hyperpbLibrary) arenaJob() job {
	messageType := hyperpb.CompileMessageDescriptor(h.Plain().ProtoReflect().Descriptor())
	shared := new(hyperpb.Shared)
	return func(check bool) error {
		defer shared.Free()
		m := shared.NewMessage(messageType)
		if err := m.Unmarshal(h.data); err != nil || !check {
			return err
		}
		return h.checkMessage(m, h.Plain())
	}
}
