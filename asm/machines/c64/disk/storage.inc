; What storage.s and files.s share.

pointer         = work_zp               ; 2 bytes
remaining       = work_zp + 2           ; 2 bytes

.global file_name                       ; NAME_SIZE bytes, as the directory has it, and at least one of padding
.global read_file_fast, write_game_fast, write_part_fast
