package sqlite

// setLock is F_OFD_SETLK, which x/sys does not define for this system. The lock belongs
// to one open file description, so closing another descriptor does not release it.
const setLock = 90
