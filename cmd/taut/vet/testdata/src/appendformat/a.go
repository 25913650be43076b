package appendformat

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"strings"
	"time"
)

type line []byte

func appended(b []byte, named line, n int, t time.Time) []byte {
	b = append(b, strconv.Itoa(n)...)                           // want `from Itoa is only copied to a buffer; use AppendInt`
	b = append(b, []byte(strconv.FormatUint(uint64(n), 16))...) // want `AppendUint`
	b = append(b, t.UTC().Format(time.RFC3339)...)              // want `AppendFormat`
	named = append(named, strconv.Itoa(n)...)                   // want `AppendInt`
	text := strconv.FormatFloat(1.5, 'g', -1, 64)               // want `AppendFloat`
	return append(b, text...)
}

func written(buf *bytes.Buffer, w *bufio.Writer, sb *strings.Builder, out io.Writer, n int, next func() int) {
	buf.WriteString(strconv.Itoa(n))      // want `AppendInt`
	w.Write([]byte(strconv.Itoa(n)))      // want `AppendInt`
	sb.WriteString(strconv.Itoa(next()))  // want `AppendInt`
	buf.WriteString(strconv.Itoa(next())) // want `AppendInt`
	io.WriteString(out, strconv.Itoa(n))  // want `AppendInt`
}

func needed(b []byte, list []string, n int) string {
	list = append(list, strconv.Itoa(n))
	b = append(b, strconv.FormatBool(n > 0)...)
	once := strconv.Itoa(n)
	for range n {
		b = append(b, once...)
	}
	kept := strconv.Itoa(n)
	b = append(b, kept...)
	return kept
}

func postponed(buf *bytes.Buffer, n int) {
	defer buf.WriteString(strconv.Itoa(n)) // want `use AppendInt`
	buf.WriteString("total: ")
}
