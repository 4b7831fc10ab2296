package cueload

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Limits on one isolated evaluation.
const (
	evalTimeout    = 10 * time.Second
	maxMemoryBytes = 512 << 20
)

const childVariable = "PROVISO_EVALUATE_CHILD"

type outcome struct {
	Document Document
	Error    string
}

// Isolated evaluates in a child process, which is stopped at a time and a memory limit.
func Isolated(ctx context.Context, source Source) (Document, error) {
	self, err := os.Executable()
	if err != nil {
		return Document{}, err
	}
	input, err := json.Marshal(source)
	if err != nil {
		return Document{}, err
	}
	child := exec.CommandContext(ctx, self)
	child.Env, child.Stdin = []string{childVariable + "=1"}, bytes.NewReader(input)
	output, err := child.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		return Document{}, fmt.Errorf("%s: starting its evaluation: %w", source.Main, err)
	}
	var result outcome
	if err != nil || json.Unmarshal(output, &result) != nil {
		return Document{}, fmt.Errorf("%s:1:1: evaluating it was stopped, at the limit of %v or %d MiB", source.Main, evalTimeout, maxMemoryBytes>>20)
	}
	if result.Error != "" {
		return Document{}, errors.New(result.Error)
	}
	return result.Document, nil
}

// Any program that can call Isolated, a test binary too, can then be its child.
func init() {
	if os.Getenv(childVariable) == "" {
		return
	}
	debug.SetMaxStack(maxMemoryBytes / 4)
	go exitAtLimits()
	var source Source
	var result outcome
	err := json.NewDecoder(os.Stdin).Decode(&source)
	if err == nil {
		result.Document, err = Trusted(source)
	}
	if err != nil {
		result.Error = err.Error()
	}
	if json.NewEncoder(os.Stdout).Encode(result) != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

func exitAtLimits() {
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for began := time.Now(); ; time.Sleep(2 * time.Millisecond) {
		if metrics.Read(memory); memory[0].Value.Uint64() > maxMemoryBytes || time.Since(began) > evalTimeout {
			os.Exit(1)
		}
	}
}
