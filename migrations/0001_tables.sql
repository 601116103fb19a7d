CREATE TABLE josephus (
    n      INTEGER NOT NULL,
    k      INTEGER NOT NULL,
    winner INTEGER NOT NULL, -- a seat, from 1
    PRIMARY KEY (n, k),
    CHECK (k >= 1 AND winner BETWEEN 1 AND n)
) STRICT, WITHOUT ROWID;

CREATE TABLE predict (
    hash         BLOB    NOT NULL PRIMARY KEY, -- SHA-256 of the text [1,5,2]
    length       INTEGER NOT NULL,
    scores       TEXT,                         -- that text; NULL above 10,000 scores
    first_total  INTEGER NOT NULL,
    second_total INTEGER NOT NULL,
    CHECK (length(hash) = 32 AND length >= 1)
) STRICT, WITHOUT ROWID;
