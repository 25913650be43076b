// Package httpbody reads and writes the bodies of HTTP messages in pooled memory.
//
// [Decode], [Write] and [DecodeResponse] speak JSON. A [Config] adds formats, which
// are chosen by Content-Type and Accept, and sets the limit on a body's size.
// Packages protobody and hessianbody hold the formats for Protobuf and Hessian, so a
// program links only the codecs that it names. [Read] gives the bytes of any body.
// [WithArenas] lets a server reuse the memory of what it decodes.
package httpbody
