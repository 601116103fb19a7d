package sqlite

import (
	"database/sql"
	"database/sql/driver"
	"sync"
	"sync/atomic"

	modernc "modernc.org/sqlite"
)

// This file lets a query copy a BLOB into a buffer that is reused. The driver
// allocates a new slice for every BLOB in a result, which for a scan of pages is
// a large part of the cost. But it lends its own memory to an SQL function.

// driverName is a private instance of the driver, so that a program that imports
// this package does not see the function on its own connections.
const driverName = "winners-sqlite"

// copyBlobFunction takes a BLOB and the id of a blobBuffer, and copies the one into the other.
const copyBlobFunction = "winners_copy_blob"

func init() {
	private := new(modernc.Driver)
	private.MustRegisterFunction(copyBlobFunction, &modernc.FunctionImpl{NArgs: 2, Scalar: copyBlob, VolatileArgs: true})
	sql.Register(driverName, private)
}

// A blobBuffer is a destination for copyBlobFunction.
type blobBuffer struct {
	id   int64
	data []byte
}

var (
	blobBuffers  sync.Map // The open buffers, by id.
	lastBufferID atomic.Int64
)

func newBlobBuffer() *blobBuffer {
	b := &blobBuffer{id: lastBufferID.Add(1)}
	blobBuffers.Store(b.id, b)
	return b
}

func (b *blobBuffer) close() { blobBuffers.Delete(b.id) }

func copyBlob(_ *modernc.FunctionContext, args []driver.Value) (driver.Value, error) {
	blob, _ := args[0].([]byte)
	id, _ := args[1].(int64)
	if found, ok := blobBuffers.Load(id); ok {
		b := found.(*blobBuffer)
		b.data = append(b.data[:0], blob...)
	}
	return nil, nil
}
