//go:build !wasm

package main_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestTranscripts(t *testing.T) { hosttest.Transcripts(t) }
