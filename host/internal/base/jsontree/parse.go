package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Limits on any JSON that reaches the host.
const (
	MaxDepth  = 64
	MaxValues = 1_000_000
)

// ErrTooLarge is wrapped by the error for input past MaxDepth or MaxValues.
var ErrTooLarge = errors.New("over the limit")

// Parse decodes exactly one value, whose strings share one copy of the data. Its errors name the line.
func Parse(data []byte) (*Value, error) {
	p := parsers.Get().(*parser)
	defer p.release()
	p.in.Reset(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true))
	p.source, p.valid = string(data), utf8.Valid(data)
	v, err := p.value(1)
	if err == nil {
		if _, err = p.in.ReadToken(); errors.Is(err, io.EOF) {
			return v, nil
		} else if err == nil {
			err = errors.New("more follows the first value")
		}
	}
	offset := p.in.InputOffset()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, syntax.Err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the text ends before the value does")
	}
	line := 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
	return nil, fmt.Errorf("line %d: %w", line, err)
}

type parser struct {
	in     jsontext.Decoder
	source string
	valid  bool // as UTF-8
	values int
	spare  []Value // allocated together, which is cheaper

	// The lists and objects that are open keep their parts here, so that each is allocated once, at its size.
	items   []*Value
	members []Member
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

func (p *parser) release() {
	p.in.Reset(new(bytes.Buffer))
	p.source, p.values, p.spare = "", 0, nil
	p.items, p.members = slices.Delete(p.items, 0, len(p.items)), slices.Delete(p.members, 0, len(p.members))
	parsers.Put(p)
}

func (p *parser) value(depth int) (v *Value, err error) {
	if depth > MaxDepth {
		return nil, fmt.Errorf("nesting is %w of %d levels", ErrTooLarge, MaxDepth)
	}
	if p.values++; p.values > MaxValues {
		return nil, fmt.Errorf("the number of values is %w of %d", ErrTooLarge, MaxValues)
	}
	if len(p.spare) == 0 {
		p.spare = make([]Value, min(p.values, 64))
	}
	v, p.spare = &p.spare[0], p.spare[1:]
	if p.in.PeekKind() == '"' {
		v.Kind = String
		v.Text, err = p.text()
		return v, err
	}
	token, err := p.in.ReadToken()
	switch token.Kind() {
	case '0':
		v.Kind, v.Text = Number, token.String()
	case 't', 'f':
		v.Kind, v.Text = Bool, token.String()
	case '[':
		v.Kind = List
		v.Items, err = p.list(depth)
	case '{':
		v.Kind = Object
		v.Members, err = p.object(depth)
	}
	return v, err
}

// text reads a string or a name. The decoder refuses anything else in a name's place.
func (p *parser) text() (string, error) {
	quoted, err := p.in.ReadValue()
	if err != nil {
		return "", err
	}
	if end := int(p.in.InputOffset()); p.valid && bytes.IndexByte(quoted, '\\') < 0 {
		return p.source[end-len(quoted)+1 : end-1], nil
	}
	unquoted, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted) // on invalid UTF-8 it still writes, with U+FFFD
	return string(unquoted), nil
}

func (p *parser) list(depth int) ([]*Value, error) {
	start := len(p.items)
	for p.in.PeekKind() != ']' {
		item, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		p.items = append(p.items, item)
	}
	_, err := p.in.ReadToken()
	return takeFrom(&p.items, start), err
}

func (p *parser) object(depth int) (_ []Member, err error) {
	start := len(p.members)
	for p.in.PeekKind() != '}' {
		var member Member
		if member.Name, err = p.text(); err != nil {
			return nil, err
		}
		if member.Value, err = p.value(depth + 1); err != nil {
			return nil, err
		}
		p.members = append(p.members, member)
	}
	_, err = p.in.ReadToken()
	return takeFrom(&p.members, start), err
}

func takeFrom[T any](stack *[]T, start int) []T {
	taken := append([]T(nil), (*stack)[start:]...)
	*stack = slices.Delete(*stack, start, len(*stack))
	return taken
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) error {
	parsed, err := Parse(data)
	if err == nil {
		*v = *parsed
	}
	return err
}
