package corpus

import (
	"fmt"
	"strings"

	"github.com/taut/taut/internal/fake"
)

func joined(f *fake.Faker, separator string, least, most int) string {
	return strings.Join(fake.List(f, least, most, f.Word), separator)
}

func version(f *fake.Faker) string {
	return fmt.Sprintf("%d.%d.%d", f.IntN(4), f.Skewed(100), f.IntN(10))
}

func address(f *fake.Faker) string {
	return fmt.Sprintf("10.%d.%d.%d", f.Skewed(256), f.IntN(256), f.IntN(256))
}

func region(f *fake.Faker) string {
	return fake.Pick(f, "eu-west-1", "us-east-2", "ap-southeast-1")
}

func podName(f *fake.Faker, service string) string {
	return service + "-" + f.Hex(10) + "-" + f.Hex(5)
}

func randomBytes(f *fake.Faker, n int) []byte {
	return fake.List(f, n, n, func() byte { return byte(f.Uint32()) })
}
