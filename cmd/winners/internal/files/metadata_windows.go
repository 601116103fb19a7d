package files

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// copyMetadata gives a draft the ACL of the older file at path. It reports whether a rename can
// serve: the copy is whole, and the file has no other name.
func copyMetadata(temp *os.File, path string, _ fs.FileInfo) bool {
	if !hasOneLink(path) {
		return false
	}
	security, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil || security == nil {
		return true // Not every file system has ACLs.
	}
	acl, _, _ := security.DACL() // Where there is none, nil says the same of the draft.
	parts := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION)
	if control, _, _ := security.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		parts |= windows.PROTECTED_DACL_SECURITY_INFORMATION // It inherits nothing from its folder.
	}
	return windows.SetNamedSecurityInfo(temp.Name(), windows.SE_FILE_OBJECT, parts, nil, nil, acl, nil) == nil
}

func hasOneLink(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // It was only read.
	var info windows.ByHandleFileInformation
	return windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) == nil && info.NumberOfLinks <= 1
}
