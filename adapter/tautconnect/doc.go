// Package tautconnect has codecs for connectrpc.com/connect, versions 1 and 2. It
// imports neither, and one value serves both.
//
// In version 1, give a handler or a client this option:
//
//	connect.WithCodec(tautconnect.Proto)
//
// In version 2 the option replaces all codecs, so name the one for JSON too:
//
//	connecthttp.WithCodecs(tautconnect.Proto, connectproto.NewJSONCodec())
package tautconnect
