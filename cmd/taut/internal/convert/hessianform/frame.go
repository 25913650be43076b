package hessianform

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"

	"github.com/taut/taut/internal/hessian/wire"
)

var magic = []byte{0xda, 0xbb}

// header is the start of a Dubbo frame, as it is on the wire.
type header struct {
	Magic         [2]byte
	Flags, Status byte
	ID            int64
	Length        uint32 // of the body
}

const headerSize = 16

// The parts of header.Flags.
const (
	isRequest         = 0x80
	isTwoWay          = 0x40
	isEvent           = 0x20
	serializationMask = 0x1f
	hessian2          = 2
)

const statusOK = 20

// The keys of a frame.
const (
	keyID            = "id"
	keyTwoWay        = "twoWay"
	keyStatus        = "status"
	keySerialization = "serialization"
	keyHeartbeat     = "heartbeat"
	keyEvent         = "event"
	keyService       = "service"
	keyMethod        = "method"
	keyResult        = "result"
	keyError         = "error"
	keyArguments     = "arguments"
	keyAttachments   = "attachments"
	keySpare         = "spare"  // the null with which dubbo-go ends a response
	keyValues        = "values" // of a body that has no known layout
	keyBody          = "body"   // that is not Hessian
)

// callKeys names the values of a request's body.
var callKeys = []string{"dubboVersion", keyService, "serviceVersion", keyMethod, "parameterTypes", keyArguments, keyAttachments}

// replyKeys names the values that follow each int that can start a response's body.
var replyKeys = [][]string{
	{"exception"}, {keyResult}, {},
	{"exception", keyAttachments}, {keyResult, keyAttachments}, {keyAttachments},
}

// heartbeat is the body of that event: null.
const heartbeat = "N"

// startsWithFrame tells a frame, even one that is cut short, from the long -6 and the int 43.
func startsWithFrame(data []byte) bool {
	if len(data) < 3 || !bytes.HasPrefix(data, magic) {
		return false
	}
	_, err := headerAt(data, 0)
	return err == nil || data[2]&serializationMask == hessian2 || len(data) > 3 && (data[3] == 0 || data[3] == statusOK)
}

func headerAt(data []byte, at int) (h header, err error) {
	rest := data[at:]
	if !bytes.HasPrefix(rest, magic) {
		return h, fmt.Errorf("dubbo: found % x where the da bb of a frame must be, at byte %d", rest[:min(len(rest), 2)], at)
	}
	if _, err := binary.Decode(rest, binary.BigEndian, &h); err != nil {
		return h, fmt.Errorf("dubbo: the input ends within the header that starts at byte %d", at)
	}
	if left := len(rest) - headerSize; int64(h.Length) > int64(left) {
		return h, fmt.Errorf("dubbo: the frame at byte %d declares a body of %d bytes, but %d follow", at, h.Length, left)
	}
	return h, nil
}

func (p *printer) frames(data []byte) ([]byte, error) {
	for at := 0; at < len(data); {
		h, err := headerAt(data, at)
		if err != nil {
			return nil, err
		}
		end := at + headerSize + int(h.Length)
		p.w.Open('{')
		p.header(h)
		if err := p.body(h, data[:end], at+headerSize); err != nil {
			return nil, fmt.Errorf("in the Dubbo frame at byte %d: %w", at, err)
		}
		p.w.Close()
		at = end
	}
	return p.w.Bytes(), nil
}

func (p *printer) header(h header) {
	w, request := &p.w, h.Flags&isRequest != 0
	if request {
		w.Key(Dubbo).String("request")
	} else {
		w.Key(Dubbo).String("response")
	}
	w.Key(keyID).Int(h.ID)
	if twoWay := h.Flags&isTwoWay != 0; request || twoWay {
		w.Key(keyTwoWay).Raw(strconv.FormatBool(twoWay))
	}
	if !request || h.Status != 0 {
		w.Key(keyStatus).Int(int64(h.Status))
	}
	if serialization := h.Flags & serializationMask; serialization != hessian2 {
		w.Key(keySerialization).Int(int64(serialization))
	}
}

// body writes data[from:].
func (p *printer) body(h header, data []byte, from int) error {
	w, event := &p.w, h.Flags&isEvent != 0
	if event && string(data[from:]) == heartbeat {
		w.Key(keyHeartbeat).Raw("true")
		return nil
	}
	if event {
		w.Key(keyEvent).Raw("true")
	}
	if h.Flags&serializationMask != hessian2 {
		w.Key(keyBody).Base64(data[from:])
		return nil
	}
	p.lastLabel = 0
	if err := p.start(data, from, nil); err != nil {
		return err
	}
	keys := p.layout(h)
	for _, key := range keys {
		if w.Key(key); key != keyArguments && key != keyValues {
			p.next()
			continue
		}
		w.Open('[')
		for range p.values - (len(keys) - 1) {
			p.next()
		}
		w.Close()
	}
	return nil
}

// layout names the values of the body that has been surveyed, and reads the int that starts a reply.
func (p *printer) layout(h header) []string {
	switch form := p.first.Int; {
	case h.Flags&isEvent != 0:
	case h.Flags&isRequest != 0:
		if p.values >= len(callKeys)-1 && p.last.Kind == wire.Map {
			return callKeys
		}
	case h.Status != statusOK:
		if keys, ok := p.responseKeys([]string{keyError}, p.values); ok {
			return keys
		}
	case p.first.Kind == wire.Int && form >= 0 && form < int64(len(replyKeys)):
		if keys, ok := p.responseKeys(replyKeys[form], p.values-1); ok {
			p.reader.Next()
			return keys
		}
	}
	return []string{keyValues}
}

// responseKeys names the last n values of a response, if they are those of keys and at most a spare null.
func (p *printer) responseKeys(keys []string, n int) (all []string, ok bool) {
	if n > len(keys) && p.last.Kind == wire.Null {
		keys = append(slices.Clip(keys), keySpare)
	}
	return keys, n == len(keys)
}
