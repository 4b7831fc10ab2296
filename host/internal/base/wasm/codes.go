package wasm

// Header begins every core module.
const Header = "\x00asm\x01\x00\x00\x00"

// The ids of sections.
const (
	SectionCustom = iota
	SectionType
	SectionImport
	SectionFunction
	SectionTable
	SectionMemory
	SectionGlobal
	SectionExport
	SectionStart
	SectionElement
	SectionCode
	SectionData
	SectionDataCount
)

// The codes of some types.
const (
	TypeI32   = 0x7F
	TypeFunc  = 0x60
	TypeEmpty = 0x40 // of a block
)

// The codes of some instructions.
const (
	OpUnreachable   = 0x00
	OpNop           = 0x01
	OpBlock         = 0x02
	OpLoop          = 0x03
	OpIf            = 0x04
	OpElse          = 0x05
	OpEnd           = 0x0B
	OpBr            = 0x0C
	OpBrIf          = 0x0D
	OpBrTable       = 0x0E
	OpReturn        = 0x0F
	OpCall          = 0x10
	OpCallIndirect  = 0x11
	OpDrop          = 0x1A
	OpSelect        = 0x1B
	OpSelectTyped   = 0x1C
	OpLocalGet      = 0x20
	OpLocalSet      = 0x21
	OpLocalTee      = 0x22
	OpGlobalGet     = 0x23
	OpGlobalSet     = 0x24
	OpTableSet      = 0x26
	OpI32Load       = 0x28 // the first load
	OpI32Load8U     = 0x2D
	OpI32Store      = 0x36 // the first store
	OpI64Store      = 0x37
	OpI64Store32    = 0x3E // the last store
	OpMemorySize    = 0x3F
	OpMemoryGrow    = 0x40
	OpI32Const      = 0x41
	OpI64Const      = 0x42
	OpF32Const      = 0x43
	OpF64Const      = 0x44
	OpI32Eqz        = 0x45 // the first arithmetic
	OpI32Ne         = 0x47
	OpI32LtS        = 0x48
	OpI32LtU        = 0x49
	OpI32GeU        = 0x4F
	OpI32Add        = 0x6A
	OpI32Sub        = 0x6B
	OpI32Or         = 0x72
	OpI32ShrU       = 0x76
	OpI64Add        = 0x7C
	OpI64ShrU       = 0x88
	OpI32WrapI64    = 0xA7
	OpI64ExtendI32U = 0xAD
	OpI64Extend32S  = 0xC4 // the last arithmetic
	OpRefNull       = 0xD0
	OpRefIsNull     = 0xD1
	OpRefFunc       = 0xD2
	OpMisc          = 0xFC
	OpVector        = 0xFD
)
