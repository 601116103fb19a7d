package sqlite

import (
	"database/sql"
	"database/sql/driver"
	"sync"
	"sync/atomic"

	modernc "modernc.org/sqlite"
)

// This file lets a query copy a BLOB into a reusable buffer. The driver allocates a new
// slice for every BLOB in a result, which is a large part of the cost of scanning
// pages. It can pass a BLOB to an SQL function without that allocation.

// driverName is the name of a private instance of the driver. Using a private instance
// keeps copyBlobFunction off the connections of a program that imports this package.
const driverName = "winners-sqlite"

// copyBlobFunction is the name of an SQL function that takes a BLOB and the id of a
// blobBuffer, and copies the BLOB into the buffer.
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
