package confine

import (
	"bytes"
	"io"
	"io/fs"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// Read returns a granted file of at most limit bytes.
func (v View) Read(name string, limit int64) ([]byte, Stamp, error) {
	var data bytes.Buffer
	var stamp Stamp
	err := v.visit(name, func(p place) error {
		file, info, err := p.openFile()
		if err != nil {
			return err
		}
		defer file.Close()
		stamp = stampOf(info)
		if info.Size() <= limit {
			data.Grow(int(info.Size()) + bytes.MinRead)
			_, err = data.ReadFrom(io.LimitReader(file, limit+1))
		}
		if max(info.Size(), int64(data.Len())) > limit {
			return fault.Limit("file", "The file %q is larger than the limit of %d MiB.", name, limit>>20)
		}
		if v.VeilsData(data.Bytes()) {
			data.Reset()
			return errVeiled
		}
		return err
	})
	return data.Bytes(), stamp, err
}

// Stat describes a granted file or folder.
func (v View) Stat(name string) (fs.FileInfo, error) {
	var info fs.FileInfo
	err := v.visit(name, func(p place) error {
		info = p.info
		return nil
	})
	return info, err
}
