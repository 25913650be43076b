package protosuite

import "github.com/taut/taut/bench/suite"

// An operation is a way to use a Protobuf library.
type operation struct {
	name, summary string
	start         func(library) job
	absent        []string // contenders that take no part
	pooled        bool     // counts in the headline
	decodes       bool
	batchesOnly   bool
}

var operations = []operation{
	{name: "marshal", summary: "Marshal(m)", start: library.marshalJob, absent: []string{hyperpbName}, pooled: true},
	{name: "append", summary: "Append(buf[:0], m)", start: library.appendJob, absent: []string{hyperpbName}, pooled: true},
	{name: "unmarshal", summary: "Unmarshal(data, new(T))", start: library.unmarshalJob, absent: []string{hyperpbName}, pooled: true, decodes: true},
	{name: "size", summary: "Size(m)", start: library.sizeJob, absent: []string{hyperpbName}},
	{name: "clone", summary: "Clone(m)", start: library.cloneJob, absent: []string{gogoName, hyperpbName}},
	{name: "equal", summary: "Equal(m, copyOfM)", start: library.equalJob, absent: []string{gogoName, hyperpbName}},
	{name: "merge", summary: "Merge(new(T), m)", start: library.mergeJob, absent: []string{vtName, gogoName, hyperpbName}},
	{name: "arena", summary: "arena.Unmarshal(data, new(T)); arena.Reset()", start: library.arenaJob, decodes: true, batchesOnly: true},
}

// A library starts one contender's jobs on one input.
type library interface {
	marshalJob() job
	appendJob() job
	unmarshalJob() job
	sizeJob() job
	cloneJob() job
	equalJob() job
	mergeJob() job
	arenaJob() job
}

type job = suite.Job
