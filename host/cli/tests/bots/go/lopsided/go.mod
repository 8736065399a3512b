module bot

go 1.24

require bout v0.0.0

replace bout => ../../../../../../guest-sdk/go/library
