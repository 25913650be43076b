package corpus

import (
	"strconv"
	"strings"

	"github.com/taut/taut/internal/measure/fake"
)

func joined(f *fake.Faker, separator string, least, most int) string {
	return strings.Join(fake.List(f, least, most, f.Word), separator)
}

func version(f *fake.Faker) string {
	return strconv.Itoa(f.IntN(4)) + "." + strconv.Itoa(f.Skewed(100)) + "." + strconv.Itoa(f.IntN(10))
}

func address(f *fake.Faker) string {
	return "10." + strconv.Itoa(f.Skewed(256)) + "." + strconv.Itoa(f.IntN(256)) + "." + strconv.Itoa(f.IntN(256))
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
