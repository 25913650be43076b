package messages

import (
	"regexp"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
)

// Texts returns the JSON of [Batches], and some other bodies, good and bad.
func Texts() (inputs [][]byte) {
	for _, b := range Batches() {
		if len(b.Records) > 150 { // protobuf-go's JSON is slow
			continue
		}
		data, err := protojson.Marshal(b)
		if err != nil {
			panic(err)
		}
		inputs = append(inputs, data)
	}
	for _, text := range []string{``, `{"names":["<a>"],"unknown":1}`, `{"by_id":{"1":{"id":1e2}}}`, `{"names":[1]}`, `{"names":[],"names":[]}`, `{"names":[`} {
		inputs = append(inputs, []byte(text))
	}
	return inputs
}

// Steady removes the spaces that protobuf-go adds to JSON in some builds.
var Steady = strings.NewReplacer(`, "`, `,"`, `, {`, `,{`, `":  `, `": `).Replace

// additions is what taut's errors say beyond protobuf-go's.
var additions = regexp.MustCompile(`, in taut\.test[\w.[\]]*|syntax error \(line \d+:\d+\): `)

// Evened returns call with outcomes in which taut and protobuf-go must agree.
func Evened[T any](call func(T) string) func(T) string {
	return func(input T) string {
		outcome := Steady(call(input))
		if strings.Contains(outcome, "proto:") {
			outcome = additions.ReplaceAllString(strings.ReplaceAll(outcome, "\u00a0", " "), "")
		}
		return outcome
	}
}
