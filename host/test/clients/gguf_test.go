//go:build clients

package clients_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// The types of a value in a GGUF file.
const (
	ggufUint32  uint32 = 4
	ggufInt32   uint32 = 5
	ggufFloat32 uint32 = 6
	ggufBool    uint32 = 7
	ggufString  uint32 = 8
	ggufArray   uint32 = 9
)

// gguf is part of a GGUF file.
type gguf struct {
	bytes.Buffer
	entries uint64
}

// add appends one entry, made of strings, lists of strings and values of a fixed size.
func (g *gguf) add(values ...any) {
	g.entries++
	for _, value := range values {
		switch value := value.(type) {
		case string:
			g.writeString(value)
		case []string:
			for _, s := range value {
				g.writeString(s)
			}
		default:
			_ = binary.Write(g, binary.LittleEndian, value) // a buffer takes everything
		}
	}
}

func (g *gguf) writeString(s string) {
	g.Write(binary.LittleEndian.AppendUint64(nil, uint64(len(s))))
	g.WriteString(s)
}

// tinyModel returns a Llama with one layer, random weights and a token for each byte. It writes nonsense.
func tinyModel() []byte {
	const width, alignment = 32, 32
	const unknown, control, rawByte = 2, 3, 6
	tokens, kinds := []string{"<unk>", "<s>", "</s>"}, []int32{unknown, control, control}
	for b := range 256 {
		tokens, kinds = append(tokens, fmt.Sprintf("<0x%02X>", b)), append(kinds, rawByte)
	}
	vocabulary := uint64(len(tokens))

	var metadata, tensors, weights, file gguf
	metadata.add("general.architecture", ggufString, "llama")
	metadata.add("llama.context_length", ggufUint32, uint32(4096))
	metadata.add("llama.embedding_length", ggufUint32, uint32(width))
	metadata.add("llama.feed_forward_length", ggufUint32, uint32(width))
	metadata.add("llama.block_count", ggufUint32, uint32(1))
	metadata.add("llama.attention.head_count", ggufUint32, uint32(1))
	metadata.add("llama.attention.layer_norm_rms_epsilon", ggufFloat32, float32(1e-5))
	metadata.add("tokenizer.ggml.model", ggufString, "llama")
	metadata.add("tokenizer.ggml.add_space_prefix", ggufBool, false)
	metadata.add("tokenizer.ggml.tokens", ggufArray, ggufString, vocabulary, tokens)
	metadata.add("tokenizer.ggml.token_type", ggufArray, ggufInt32, vocabulary, kinds)

	random := rand.New(rand.NewPCG(1, 2))
	tensor := func(name string, rows uint64) {
		const dimensions, typeFloat32 = uint32(2), uint32(0)
		tensors.add(name+".weight", dimensions, uint64(width), rows, typeFloat32, uint64(weights.Len()))
		for range width * rows {
			weights.add(float32(random.NormFloat64() / 10))
		}
	}
	tensor("token_embd", vocabulary)
	for _, name := range []string{"output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"} {
		tensor(name, 1)
	}
	for _, name := range []string{"attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"} {
		tensor("blk.0."+name, width)
	}

	const version = uint32(3)
	file.add([]byte("GGUF"), version, tensors.entries, metadata.entries, metadata.Bytes(), tensors.Bytes())
	file.add(make([]byte, -file.Len()&(alignment-1)), weights.Bytes())
	return file.Bytes()
}
