module github.com/taut/taut/adapter/tautecho

go 1.26.0

require (
	github.com/labstack/echo/v5 v5.5.0
	github.com/taut/taut v0.0.0-00010101000000-000000000000
)

require (
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/time v0.15.0 // indirect
)

replace github.com/taut/taut => ../../
