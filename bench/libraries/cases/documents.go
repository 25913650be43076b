package cases

import (
	"encoding/json"

	cyclonedx "github.com/CycloneDX/cyclonedx-go"
	"github.com/aws/aws-lambda-go/events"
	"github.com/bytedance/sonic"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-openapi/spec"
	goccy "github.com/goccy/go-json"
	"github.com/google/jsonschema-go/jsonschema"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/moby/profiles/seccomp"
	"github.com/paulmach/orb/geojson"
	"github.com/prometheus/common/model"
	openai "github.com/sashabaranov/go-openai"
	"github.com/slack-go/slack"

	"github.com/taut/taut/bench/libraries/pipe"
	taut "github.com/taut/taut/json"
)

const (
	lambdaModule     = "github.com/aws/aws-lambda-go"
	openaiModule     = "github.com/sashabaranov/go-openai"
	prometheusModule = "github.com/prometheus/common"
	slackModule      = "github.com/slack-go/slack"
	terraformModule  = "github.com/hashicorp/terraform-json"
)

var (
	gatewayRequest = file(lambdaModule, "events/testdata/apigw-request.json")
	chatChunk      = source{openaiModule, "chat_stream_test.go", "TestCreateChatCompletionStream"}
)

// A document is a library's type, and JSON for it.
type document struct {
	name   string
	source source
	fresh  func() any
}

func fresh[T any]() any { return new(T) }

var documents = []document{
	// Schemas, with methods at every level.
	{"kin-openapi", file("github.com/getkin/kin-openapi", "openapi3filter/testdata/fixtures/petstore.json"), fresh[openapi3.T]},
	{"go-openapi", file("github.com/go-openapi/spec", "testdata/expansion/clickmeter.json"), fresh[spec.Swagger]},
	{"jsonschema-go", file("github.com/google/jsonschema-go", "jsonschema/meta-schemas/draft7/schema.json"), fresh[jsonschema.Schema]},
	{"terraform/schemas", file(terraformModule, "testdata/basic/schemas.json"), fresh[tfjson.ProviderSchemas]},

	// Large structs.
	{"terraform/plan", file(terraformModule, "testdata/has_changes/plan.json"), fresh[tfjson.Plan]},
	{"cyclonedx", file("github.com/CycloneDX/cyclonedx-go", "testdata/valid-bom.json"), fresh[cyclonedx.BOM]},
	{"moby-seccomp", file("github.com/moby/profiles/seccomp", "default.json"), fresh[seccomp.Seccomp]},

	// Cloud and chat APIs.
	{"lambda/gateway", gatewayRequest, fresh[events.APIGatewayProxyRequest]},
	{"lambda/dynamodb", file(lambdaModule, "events/testdata/dynamodb-event.json"), fresh[events.DynamoDBEvent]},
	{"slack/message", source{slackModule, "messages_test.go", "fileShareMessage"}, fresh[slack.Message]},
	{"slack/interaction", source{slackModule, "interactions_test.go", "viewSubmissionCallback"}, fresh[slack.InteractionCallback]},
	{"openai/request", source{openaiModule, "chat_test.go", "TestChatCompletionRequest_UnmarshalJSON"}, fresh[openai.ChatCompletionRequest]},
	{"openai/chunk", chatChunk, fresh[openai.ChatCompletionStreamResponse]},

	// Numbers.
	{"prometheus", source{prometheusModule, "model/value_histogram_test.go", "sampleHistogramPairMatrixPlain"}, fresh[model.Matrix]},
	{"orb-geojson", file("github.com/paulmach/orb", "encoding/mvt/testdata/16-17896-24449.json"), fresh[map[string]*geojson.FeatureCollection]},
}

var codecs = []struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}{
	{pipe.Standard, json.Marshal, json.Unmarshal},
	{pipe.Goccy, goccy.Marshal, goccy.Unmarshal},
	{pipe.Sonic, sonic.ConfigStd.Marshal, sonic.ConfigStd.Unmarshal},
	{pipe.Taut, taut.Marshal, taut.Unmarshal},
}

func (d document) decoders() ([]Entry, error) {
	data, err := d.source.read()
	entries := make([]Entry, 0, len(codecs))
	for _, c := range codecs {
		entries = append(entries, newEntry(c.name, func() (any, error) {
			v := d.fresh()
			return v, c.unmarshal(data, v)
		}))
	}
	return entries, err
}

func (d document) encoders() ([]Entry, error) {
	v := d.fresh()
	entries := make([]Entry, 0, len(codecs))
	for _, c := range codecs {
		entries = append(entries, newEntry(c.name, func() ([]byte, error) { return c.marshal(v) }))
	}
	return entries, d.source.decode(v)
}
