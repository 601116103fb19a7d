-- A row is served only if its checksum holds. OR FAIL spares SQLite a journal of each
-- statement, which would be as large as its table.

ALTER TABLE josephus ADD COLUMN answer_checksum INTEGER;
UPDATE OR FAIL josephus SET answer_checksum =
    (n % 8388593 * 5184443 + k % 8388593 * 3474679 + winner % 8388593 * 6140887 + 1980281) % 8388593;

ALTER TABLE predict ADD COLUMN answer_checksum INTEGER;
UPDATE OR FAIL predict SET answer_checksum =
    (length % 8388593 * 5184443 + first_total % 8388593 * 3474679 + second_total % 8388593 * 6140887 + 1980281) % 8388593;
