// Package hooktest tests taut in the frameworks whose hooks need no import of them:
// Connect, through package tautconnect, and Fiber, through plain functions. It is a
// module of its own to keep them out of taut's requirements.
package hooktest
