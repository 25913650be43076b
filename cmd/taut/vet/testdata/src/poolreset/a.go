package poolreset

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash"
	"io"
	"strconv"
	"sync"
)

var p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14 sync.Pool

func neverReset(name string) string {
	buf := p1.Get().(*bytes.Buffer) // want `the object from this pool keeps what its last user left`
	defer p1.Put(buf)
	buf.WriteString(name)
	return buf.String()
}

func asWriter(w io.Writer) {
	buf, _ := p1.Get().(*bytes.Buffer) // want `the object from`
	fmt.Fprint(buf, 1)
	w.Write(buf.Bytes())
	p1.Put(buf)
}

func afterGet(name string) {
	buf := p2.Get().(*bytes.Buffer)
	buf.Reset()
	buf.WriteString(name)
	p2.Put(buf)
}

// It cleans up after itself, but afterGet does not.
func otherConvention(name string) {
	buf := p2.Get().(*bytes.Buffer) // want `the object from`
	buf.WriteString(name)
	buf.Reset()
	p2.Put(buf)
}

func get() *bytes.Buffer { return p3.Get().(*bytes.Buffer) }

func put(buf *bytes.Buffer) {
	buf.Reset()
	p3.Put(buf)
}

func beforePut(name string) {
	buf := get()
	defer put(buf)
	buf.WriteString(name)
}

func drained(w io.Writer) {
	buf := get()
	buf.WriteString("x")
	io.Copy(w, buf)
	p3.Put(buf)
}

func getDirty() *bytes.Buffer  { return p4.Get().(*bytes.Buffer) }
func putDirty(b *bytes.Buffer) { p4.Put(b) }

func throughWrappers() {
	buf := getDirty() // want `the object from`
	defer putDirty(buf)
	json.NewEncoder(buf).Encode(1)
}

func resetByCaller() {
	buf := getDirty()
	defer putDirty(buf)
	buf.Truncate(0)
	buf.WriteByte(1)
}

func slice(n int64) {
	p := p5.Get().(*[]byte) // want `the object from`
	b := strconv.AppendInt(*p, n, 10)
	*p = b
	p5.Put(p)
}

func resliced() {
	p := p6.Get().(*[]byte)
	*p = append((*p)[:0], 1)
	*p = append(*p, 2)
	p6.Put(p)
}

func scratch(w io.Writer, r io.Reader) {
	p := p7.Get().(*[]byte)
	defer p7.Put(p)
	io.CopyBuffer(w, r, *p)
}

type request struct {
	User  string
	Admin bool
	Tags  []string
	cache []byte
}

func (r *request) add(tag string) { r.Tags = append(r.Tags, tag) }
func (r *request) trace(c byte) {
	if r.cache != nil {
		r.cache = append(r.cache, c)
	}
}
func (r *request) forgetful() { r.User = "" }

func decoded(data []byte) {
	r := p8.Get().(*request) // want `the object from`
	defer p8.Put(r)
	json.Unmarshal(data, r)
}

func zeroed(data []byte) {
	r := p9.Get().(*request)
	defer func() {
		*r = request{}
		p9.Put(r)
	}()
	json.Unmarshal(data, r)
}

func optionalField(user string, admin bool) {
	r := p10.Get().(*request) // want `field Admin of the object`
	r.User = user
	if admin {
		r.Admin = true
	}
	p10.Put(r)
}

func overwritten(user string, admin bool) {
	r := p11.Get().(*request)
	r.User, r.Admin = user, false
	if admin {
		r.Admin = true
	}
	if r.cache == nil {
		r.cache = make([]byte, 10)
	}
	p11.Put(r)
}

func partlyReset() {
	r := p12.Get().(*request) // want `field Tags of the object`
	r.trace('x')
	r.forgetful()
	r.add("x")
	p12.Put(r)
}

func maps(key string) {
	m := p13.Get().(map[string]int) // want `the object from`
	m[key] = 1
	p13.Put(m)

	cleared := p13.Get().(map[string]int)
	clear(cleared)
	cleared[key] = 1
	p13.Put(cleared)
}

func digest(data []byte) []byte {
	h := p14.Get().(hash.Hash) // want `the object from`
	defer p14.Put(h)
	h.Write(data)
	return h.Sum(nil)
}

func unknownCode(pool *sync.Pool, prepare func(*bytes.Buffer)) {
	buf := pool.Get().(*bytes.Buffer)
	prepare(buf)
	buf.WriteByte(1)
	pool.Put(buf)
}

type session struct {
	pool sync.Pool
	out  *bytes.Buffer
}

func (s *session) close() {
	s.out.Reset()
	s.pool.Put(s.out)
}
func (s *session) open()  { s.out = s.pool.Get().(*bytes.Buffer) }
func (s *session) write() { s.out.WriteByte(1) }

var p15 sync.Pool

func setsUser(user string) {
	r := p15.Get().(*request)
	r.User = user
	json.Marshal(r.Tags)
	p15.Put(r)
}

func showsUser() {
	r := p15.Get().(*request) // want `field User of the object`
	json.Marshal(r)
	p15.Put(r)
}

func replacesUser() string {
	r := p15.Get().(*request)
	defer p15.Put(r)
	r.User = "nobody"
	return r.User
}

func cached(pool *sync.Pool, key string) string {
	m := pool.Get().(map[string]string)
	defer pool.Put(m)
	if known, ok := m[key]; ok {
		return known
	}
	m[key] = key
	return key
}

func methodExpression(pool *sync.Pool) {
	r := pool.Get().(*request)
	(*request).forgetful(r)
	(*sync.Pool).Put(pool, r)
}
