#include "tools/admin/layout.h"

#include <ctype.h>
#include <utf8proc.h>

#include "common/rules/words.h"
#include "common/util/scan.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

// English, German, French, Spanish, Italian, Portuguese and Dutch. Each language must have its
// words for both parts of a name, or half of every name would be dropped.
static const char *const *const words[COLUMN_OTHER] = {
    [COLUMN_FIRST_NAME] =
        LIST("firstname", "first", "givenname", "forename", "vorname", "prenom", "prenoms",
             "nombredepila", "primeironome", "nomeproprio", "voornaam", "roepnaam"),
    [COLUMN_NAME] =
        LIST("name", "names", "student", "pupil", "member", "nameofstudent", "nameofpupil", "nom",
             "nomcomplet", "nombre", "nombres", "nombrecompleto", "nome", "nomecompleto", "naam"),
    [COLUMN_LAST_NAME] =
        LIST("lastname", "last", "surname", "familyname", "nachname", "familienname",
             "nomdefamille", "apellido", "apellidos", "primerapellido", "apellido1",
             "apellidopaterno", "cognome", "sobrenome", "apelido", "achternaam"),
    [COLUMN_SECOND_LAST_NAME] = LIST("segundoapellido", "apellido2", "apellidomaterno"),
    [COLUMN_NICKNAME] = LIST("nickname", "username", "displayname", "preferredname", "playername"),
    [COLUMN_ID] = LIST("id", "idnumber", "studentnumber", "pupilnumber"),
};

// A heading may start with any of these, as in "Pupil's legal surname", but with no other word:
// "Teacher name" is somebody else's.
static const char *const *const qualifiers =
    LIST("students", "student", "pupils", "pupil", "childs", "child", "learner", "player", "user",
         "member", "legal", "full", "preferred", "display", "your", "whatis");

typedef struct {
    char text[128];
} Letters;

static Letters letters_of(const char *text) {
    Letters letters = {""};
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD);
    size_t length = 0;
    for (const utf8proc_uint8_t *at = plain; at && *at && length + 1 < sizeof letters; at++)
        if (*at > 0x7f || isalnum(*at)) letters.text[length++] = (char)*at;
    free(plain);
    return letters;
}

static Column column_of(const char *letters) {
    for (Column column = 0; column < COLUMN_OTHER; column++)
        if (word_find(words[column], letters) != NO_WORD) return column;
    for (const char *const *qualifier = qualifiers; *qualifier; qualifier++) {
        const char *rest = letters;
        const Column column = scan_literal(&rest, *qualifier) ? column_of(rest) : COLUMN_OTHER;
        if (column != COLUMN_OTHER) return column;
    }
    return COLUMN_OTHER;
}

Heading heading_read(const char *text) {
    const Letters letters = letters_of(text);
    return (Heading){column_of(letters.text),
                     word_find(LIST("first", "last", "student", "pupil", "member", "nom", "nome"),
                               letters.text) != NO_WORD};
}

bool headings_are_equal(const char *a, const char *b) {
    return letters_of(a).text[0] ? strcmp(letters_of(a).text, letters_of(b).text) == 0
                                 : strcmp(a, b) == 0;
}
