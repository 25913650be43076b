// Package corpus holds the JSON documents that are measured, and their Go types.
// The synthetic documents are seeded, so they are the same in every run.
package corpus

import (
	"encoding/json"

	"github.com/taut/taut/internal/measure/fake"
)

// A Case is a document and the Go type that it is decoded into.
type Case struct {
	Name      string
	Extra     bool                   // outside the headline set
	Methods   bool                   // from package methods: only typed, and its methods call the library that is timed
	Each      bool                   // the document is a list of messages, and the target that of one
	Mismatch  bool                   // decoding it is an error
	Load      func() ([]byte, error) // builds or reads the document anew
	NewTarget func() any             // returns a pointer to a new zero value
}

// Cases returns the headline cases, then the extra ones.
func Cases() []Case {
	cases := []Case{
		synthetic("request", newRequest),
		synthetic("string_map", newStringMap),
		synthetic("records", newRecordPage),
		synthetic("logs", newLogLines),
		{Name: "shuffled", Load: shuffledText, NewTarget: newTarget[[]product]},
		document[canada]("canada_geometry"),
		document[citmCatalog]("citm_catalog"),
		document[sourceTree]("golang_source"),
		document[scripts]("string_escaped"),
		document[scripts]("string_unicode"),
		document[fhirBundle]("synthea_fhir"),
		document[twitterSearch]("twitter_status"),
	}
	for _, c := range []Case{
		synthetic("tiny", newAck),
		synthetic("bytes", newUpload),
		synthetic("chinese_emoji", newArticle),
		sparse(),
		synthetic("marshalers", newPayments),
		{Name: "raw_message", Load: envelopeText, NewTarget: newTarget[[]envelope]},
		synthetic("omitempty", newProfiles),
		synthetic("big_map", newCounters),
		synthetic("unique_keys", newUniqueKeys),
		synthetic("struct_map", newHosts),
		synthetic("ints", newInts),
		synthetic("float32s", newEmbedding),
		synthetic("chat", newChat),
		synthetic("json_in_string", newWebhooks),
		synthetic("pointers", newPatches),
		synthetic("result_set", newResultSet),
		synthetic("words", newWords),
		synthetic("grid", newGrid),
		synthetic("int_keys", newIndex),
		synthetic("translations", newTranslations),
		synthetic("deep", newThread),
		{Name: "skipped", Load: synthetic("", newRecordPage).Load, NewTarget: newTarget[summary]},
		{Name: "untagged", Load: synthetic("", newAccounts).Load, NewTarget: newTarget[[]untaggedAccount]},
		{Name: "large_payload", Load: largeEnvelopeText, NewTarget: newTarget[envelope]},
		synthetic("hashes", newHashes),
		synthetic("decimals", newDecimals),
		synthetic("gauges", newGauges),
		synthetic("tiny_bytes", newToken),
		synthetic("tiny_map", newStatus),
		each("each_record", func(f *fake.Faker) []record { return newRecordPage(f).Items }),
		each("each_log", newLogLines),
		each("each_payment", newPayments),
		each("each_profile", newProfiles),
		{Name: "each_product", Each: true, Load: shuffledText, NewTarget: newTarget[product]},
	} {
		c.Extra = true
		cases = append(cases, c)
	}
	return cases
}

// synthetic returns the case whose document encodes what build returns.
func synthetic[T any](name string, build func(*fake.Faker) T) Case {
	load := func() ([]byte, error) { return json.Marshal(build(fake.New())) }
	return Case{Name: name, Load: load, NewTarget: newTarget[T]}
}

// each returns the case whose messages are the elements of what build returns.
func each[T any](name string, build func(*fake.Faker) []T) Case {
	return Case{Name: name, Each: true, Load: synthetic(name, build).Load, NewTarget: newTarget[T]}
}

func newTarget[T any]() any { return new(T) }
