package files

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// copyMetadata copies the ACL of the file at path to temp. It reports whether
// temp can be renamed over that file, which requires that the ACL was copied
// and that the file has no other hard links.
func copyMetadata(temp *os.File, path string, _ fs.FileInfo) bool {
	if !hasOneLink(path) {
		return false
	}
	security, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil || security == nil {
		return true // Some file systems do not support ACLs.
	}
	acl, _, _ := security.DACL() // If the file has no DACL, acl is nil, and temp gets none either.
	parts := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION)
	if control, _, _ := security.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		parts |= windows.PROTECTED_DACL_SECURITY_INFORMATION // Do not inherit from the directory.
	}
	return windows.SetNamedSecurityInfo(temp.Name(), windows.SE_FILE_OBJECT, parts, nil, nil, acl, nil) == nil
}

func hasOneLink(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var info windows.ByHandleFileInformation
	return windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) == nil && info.NumberOfLinks <= 1
}
