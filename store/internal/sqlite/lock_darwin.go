package sqlite

// setLock is F_OFD_SETLK, which x/sys does not name here. Its lock belongs to one open file, so
// closing another does not drop it.
const setLock = 90
