//go:build goexperiment.jsonv2 && go1.27

package settings

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
)

// An option shows its content only to GetOption, one flag at a time, which takes longer than a
// small call does. But options can be compared, so each is examined once.

// The rare options.
const (
	hasMarshalers = Unknown << (1 + iota)
	hasUnmarshalers
	noSpaceAfterColon
	spaceAfterColon
	firstListed
)

type switchOption struct {
	option func(bool) jsonv2.Options
	flag   Flags
}

var (
	rareToEncode = hasMarshalers | Unknown
	rareToDecode = hasUnmarshalers | Unknown
	switches     = []switchOption{
		{jsonv2.MatchCaseInsensitiveNames, FoldsNames},
		{json.FormatDurationAsNano, DurationsAsNanos},
		{jsonv2.OmitZeroStructFields, OmitsAllZeros},
		{json.OmitEmptyWithLegacySemantics, OmitsEmptyAsV1},
		{jsonv2.RejectUnknownMembers, RejectsUnknown},
		{jsontext.AllowDuplicateNames, AllowsRepeatedNames},
		{jsontext.AllowInvalidUTF8, AllowsInvalidUTF8},
		{jsonv2.Deterministic, SortsMaps},
		{jsonv2.FormatNilSliceAsNull, NilSliceIsNull},
		{jsonv2.FormatNilMapAsNull, NilMapIsNull},
		{jsontext.EscapeForHTML, EscapesHTML},
		{jsontext.EscapeForJS, EscapesSeparators},
		{jsontext.Multiline, Indents},
		{jsontext.SpaceAfterColon, spaceAfterColon},
	}
)

func init() {
	flag := firstListed
	list := func(options ...func(bool) jsonv2.Options) (flags Flags) {
		for _, option := range options {
			switches = append(switches, switchOption{option, flag})
			flags, flag = flags|flag, flag<<1
		}
		return flags
	}
	both := list(jsonv2.StringifyNumbers, json.CallMethodsWithLegacySemantics, json.FormatByteArrayAsArray,
		json.FormatBytesWithLegacySemantics, json.MatchCaseSensitiveDelimiter, json.ReportErrorsWithLegacySemantics,
		json.StringifyWithLegacySemantics)
	rareToEncode |= both | list(jsontext.PreserveRawStrings, jsontext.CanonicalizeRawInts, jsontext.CanonicalizeRawFloats,
		jsontext.ReorderRawObjects, jsontext.SpaceAfterComma)
	rareToDecode |= both | list(json.MergeWithLegacySemantics, json.ParseBytesWithLooseRFC4648, json.ParseTimeWithLooseRFC3339,
		json.UnmarshalArrayFromAnyLength)
}

// CanEncode reports whether taut encodes with s itself.
func (s *Settings) CanEncode() bool {
	oddColon := spaceAfterColon
	if s.Has(Indents) {
		oddColon = noSpaceAfterColon
	}
	return !s.Has(rareToEncode | oddColon)
}

// CanDecode reports whether taut decodes with s itself.
func (s *Settings) CanDecode() bool { return !s.Has(rareToDecode) }

// Of returns what options come to.
func Of(options ...jsonv2.Options) Settings {
	s := Settings{Flags: V2, Indent: "\t"}
	for _, option := range options {
		if option != nil {
			effectOf(option).apply(&s)
		}
	}
	return s
}

// effect is what one option does to the settings.
type effect struct {
	option               any
	decided, on          Flags
	indent, prefix       string
	hasIndent, hasPrefix bool
}

func (e *effect) apply(s *Settings) {
	s.Flags = s.Flags&^e.decided | e.on
	if e.hasIndent {
		s.Indent = e.indent
	}
	if e.hasPrefix {
		s.Prefix = e.prefix
	}
}

var (
	// joined is the type of a set of options. A coder changes its own, so a set is known by its content.
	joined        = reflect.TypeOf(jsonv2.JoinOptions())
	joinedWord    = mem.TypeOf(joined)
	joinedContent = mem.TypeOf(joined.Elem())

	marshalersWord   = mem.TypeOf(reflect.TypeOf(jsonv2.WithMarshalers(nil)))
	unmarshalersWord = mem.TypeOf(reflect.TypeOf(jsonv2.WithUnmarshalers(nil)))

	// effects has the options met so far.
	effects atomic.Pointer[[]*effect]

	unknownEffect    = &effect{on: Unknown}
	withMarshalers   = &effect{on: hasMarshalers}
	withUnmarshalers = &effect{on: hasUnmarshalers}
)

// maxEffects bounds the list, which then starts again.
const maxEffects = 64

func effectOf(option jsonv2.Options) *effect {
	var key any = option
	switch typ, data := mem.Unpack(key); {
	case typ == marshalersWord:
		return withMarshalers
	case typ == unmarshalersWord:
		return withUnmarshalers
	case typ == joinedWord && data != nil:
		key = mem.Pack(joinedContent, data)
	case reflect.TypeOf(key).Kind() == reflect.Pointer, reflect.TypeOf(key).Kind() == reflect.Struct:
		return unknownEffect // a user's type, which has embedded an option
	}
	var known []*effect
	if list := effects.Load(); list != nil {
		known = *list
	}
	for _, e := range known {
		if e.option == key {
			return e
		}
	}
	if hasFunctions(option) {
		return unknownEffect
	}
	return remember(option, known)
}

// hasFunctions reports whether a set has Marshalers or Unmarshalers, which must not be kept alive.
func hasFunctions(option jsonv2.Options) bool {
	_, marshals := jsonv2.GetOption(option, jsonv2.WithMarshalers)
	_, unmarshals := jsonv2.GetOption(option, jsonv2.WithUnmarshalers)
	return marshals || unmarshals
}

// remember adds option to known. If another goroutine does so meanwhile, one of the two is examined again.
func remember(option jsonv2.Options, known []*effect) *effect {
	e := examine(option)
	if e.option = option; reflect.TypeOf(option) == joined {
		e.option = content(option)
	}
	if len(known) == maxEffects {
		known = nil
	}
	effects.Store(new(append(slices.Clip(known), e)))
	return e
}

// content returns a copy of a set of options, to compare.
func content(set jsonv2.Options) any { return reflect.ValueOf(set).Elem().Interface() }

// examine asks option for all that taut knows. If that does not add up to it, it has more.
func examine(option jsonv2.Options) *effect {
	e, rebuilt := new(effect), make([]jsonv2.Options, 0, len(switches)+3)
	if e.indent, e.hasIndent = jsonv2.GetOption(option, jsontext.WithIndent); e.hasIndent {
		rebuilt = append(rebuilt, jsontext.WithIndent(e.indent))
	}
	if e.prefix, e.hasPrefix = jsonv2.GetOption(option, jsontext.WithIndentPrefix); e.hasPrefix {
		rebuilt = append(rebuilt, jsontext.WithIndentPrefix(e.prefix))
	}
	for _, s := range switches {
		if on, ok := jsonv2.GetOption(option, s.option); ok {
			rebuilt, e.decided = append(rebuilt, s.option(on)), e.decided|s.flag
			if on {
				e.on |= s.flag
			}
		}
	}
	if e.decided.Has(spaceAfterColon) {
		if e.decided |= noSpaceAfterColon; !e.on.Has(spaceAfterColon) {
			e.on |= noSpaceAfterColon
		}
	}
	if content(jsonv2.JoinOptions(option, withinCall())) != content(jsonv2.JoinOptions(append(rebuilt, withinCall())...)) {
		e.on |= Unknown
	}
	return e
}

// withinCall has the private options that only say that a call is under way.
var withinCall = sync.OnceValue(func() jsonv2.Options {
	var spy Spy
	_, _ = v2names.Marshal(&spy) // the spy does not fail
	return spy.Options
})
