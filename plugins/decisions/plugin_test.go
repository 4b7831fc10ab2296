//go:build !wasm

package main_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestTranscripts(t *testing.T) { hosttest.Transcripts(t) }
