// Package tautconnect has codecs for connectrpc.com/connect, versions 1 and 2. It
// imports neither, and one value serves both.
//
// In version 1, give a handler these options, and a client the one that it is to speak:
//
//	connect.WithCodec(tautconnect.Proto)
//	connect.WithCodec(tautconnect.JSON)
//	connect.WithCodec(tautconnect.JSONCharset)
//
// In version 2 the option replaces all codecs, and a client speaks the first:
//
//	connecthttp.WithCodecs(tautconnect.Proto, tautconnect.JSON)
package tautconnect
