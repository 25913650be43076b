package cases

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/golang-jwt/jwt/v5"
	openai "github.com/sashabaranov/go-openai"
	"github.com/sirupsen/logrus"
)

const jwtModule = "github.com/golang-jwt/jwt/v5"

// insideJSON times whole calls, so a library's other work counts too.
var insideJSON = []Row{
	inside("slog", logWithSlog),
	inside("logrus", logWithLogrus),
	inside("jwt/parse", parseToken),
	inside("jwt/sign", signToken),
	inside("lambda/invoke", invokeLambda),
	inside("openai/stream", readChatStream),
}

// logTime is fixed so that lines can be compared.
var logTime = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

// logWithSlog logs a struct. The handler writes strings and numbers itself.
func logWithSlog() (func() ([]byte, error), error) {
	var request events.APIGatewayProxyRequest
	var line bytes.Buffer
	handler := slog.NewJSONHandler(&line, nil)
	return func() ([]byte, error) {
		line.Reset()
		record := slog.NewRecord(logTime, slog.LevelInfo, "served", 0)
		record.Add("path", request.Path, "status", http.StatusOK, "request", &request.RequestContext)
		err := handler.Handle(context.Background(), record)
		return line.Bytes(), err
	}, gatewayRequest.decode(&request)
}

func logWithLogrus() (func() ([]byte, error), error) {
	var request events.APIGatewayProxyRequest
	var line bytes.Buffer
	logger := logrus.New()
	logger.SetOutput(&line)
	logger.SetFormatter(new(logrus.JSONFormatter))
	return func() ([]byte, error) {
		line.Reset()
		fields := logrus.Fields{"path": request.Path, "status": http.StatusOK, "request": &request.RequestContext}
		logger.WithTime(logTime).WithFields(fields).Info("served")
		return line.Bytes(), nil
	}, gatewayRequest.decode(&request)
}

// parseToken checks the signature and the claims of an HS256 token.
func parseToken() (func() (*jwt.Token, error), error) {
	key, keyErr := file(jwtModule, "test/hmacTestKey").read()
	data, err := source{jwtModule, "hmac_test.go", "hmacTestData"}.readFirst(func(s string) bool { return strings.HasPrefix(s, "eyJ") })
	text := string(data)
	// The token expired in 2011.
	parser := jwt.NewParser(jwt.WithTimeFunc(func() time.Time { return time.Unix(0, 0) }))
	return func() (*jwt.Token, error) {
		return parser.Parse(text, func(*jwt.Token) (any, error) { return key, nil })
	}, errors.Join(keyErr, err)
}

func signToken() (func() (string, error), error) {
	key, keyErr := file(jwtModule, "test/hmacTestKey").read()
	parse, err := parseToken()
	if err := errors.Join(keyErr, err); err != nil {
		return nil, err
	}
	token, err := parse()
	return func() (string, error) {
		return jwt.NewWithClaims(jwt.SigningMethodHS256, token.Claims).SignedString(key)
	}, err
}

// invokeLambda has the runtime decode an event and encode the handler's reply.
func invokeLambda() (func() ([]byte, error), error) {
	event, err := gatewayRequest.read()
	handler := lambda.NewHandler(func(r events.APIGatewayProxyRequest) (events.APIGatewayProxyResponse, error) {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusOK, Headers: r.Headers, Body: r.Body}, nil
	})
	return func() ([]byte, error) { return handler.Invoke(context.Background(), event) }, err
}

// cannedReply is an HTTP client that answers from memory.
type cannedReply string

func (c cannedReply) Do(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(c)))}, nil
}

// readChatStream reads a reply of 100 server-sent events.
func readChatStream() (func() ([]openai.ChatCompletionStreamChoice, error), error) {
	chunk, err := chatChunk.read()
	config := openai.DefaultConfig("")
	config.HTTPClient = cannedReply(strings.Repeat("data: "+string(chunk)+"\n\n", 100) + "data: [DONE]\n\n")
	client := openai.NewClientWithConfig(config)
	request := openai.ChatCompletionRequest{
		Model:    openai.GPT4o,
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: "Hello!"}},
	}
	return func() (last []openai.ChatCompletionStreamChoice, err error) {
		stream, err := client.CreateChatCompletionStream(context.Background(), request)
		if err != nil {
			return nil, err
		}
		for {
			event, err := stream.Recv()
			if errors.Is(err, io.EOF) {
				return last, stream.Close()
			} else if err != nil {
				return nil, err
			}
			last = event.Choices
		}
	}, err
}
