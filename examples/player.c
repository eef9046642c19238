// A player for ttt-match: cc -o player player.c && ttt-match ./player computer:3
//
// Each line of input is a turn, such as: XOBBBBBBB X 3 0,2 1,0 1,1 1,2 2,0 2,1 2,2
#include <stdio.h>
#include <string.h>

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        // The words are the board, your mark, k, and then the legal cells.
        char *words[3 + 81];
        int count = 0;
        for (char *word = strtok(line, " \n"); word && count < 3 + 81; word = strtok(NULL, " \n"))
            words[count++] = word;
        if (count <= 3) return 1;

        // Put your own ideas here. This one takes the middle one of the legal cells.
        puts(words[3 + (count - 3) / 2]);
        fflush(stdout); // without this, nobody sees the move
    }
    return 0;
}
