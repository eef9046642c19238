// The files in which the client keeps its secrets, and the rule for which server may have them.
//
// The problem. A key or a seat's token must go only to the server that issued it. A host name or a
// port says little about that: addresses change hands, and one server has many.
//
// The way. As with ssh, a server is known by its own certificate, and a secret is filed under that
// certificate's fingerprint. Where the connection proved none, it is filed under the exact address.
// The first certificate that an address proves is remembered, so that a change is noticed.
//
// Each record is one line of key=value fields, in a file that only its owner can read.
#pragma once

#include <dirent.h>

#include "client/link/link.h"
#include "client/model/model.h"

// The other end of a connection.
typedef struct {
    Address address;
    Fingerprint fingerprint; // empty if it has proved no certificate of its own
    bool has_changed;        // this address has proved another certificate before
} Server;

typedef enum { RECORD_KEY, RECORD_SEAT, RECORD_ADDRESS } RecordKind;

typedef struct {
    Server server;
    bool is_unfiled;               // saved by a release that knew no certificates
    char name[MAX_NAME_BYTES + 1]; // of the player; empty for a guest's seat
    char key[MAX_TOKEN_BYTES + 1];
    char new_key[MAX_TOKEN_BYTES + 1]; // one that is to replace `key`, and may have done so
    char code[MAX_CODE_BYTES +
              1]; // of a seat's game; empty for a tournament, whose code is the token
    char token[MAX_TOKEN_BYTES + 1];
    char path[PATH_MAX];
    int64_t used_ns;
} Record;

// How well a record fits a server, from worst to best.
typedef enum { FITS_NOT, FITS_ADDRESS, FITS_CERTIFICATE } Fit;

Fit record_fit(const Record *record, const Server *server);

typedef struct {
    DIR *listing;
    char folder[PATH_MAX];
} RecordScan;

// Use: `for (scan = records_scan(kind); records_next(&scan, &record);)`, and always to the end.
RecordScan records_scan(RecordKind kind);
bool records_next(RecordScan *scan, Record *record);

// Writes the record to a new file, which will survive a power cut, and sets its path. A `used_ns`
// of 0 means now. Returns a descriptor that holds a lock on the file, or -1.
int record_create(RecordKind kind, Record *record, Problem *problem);
// The same, for a file that need not stay locked.
bool record_save(RecordKind kind, Record *record, Problem *problem);

void record_note_use(const Record *record);

// Whether that address has ever proved a certificate.
bool records_know_address(const Address *address);

// Sets `has_changed`, and remembers the certificate if it is the address's first. Keys that an
// earlier release saved at this address are then filed under it.
void records_recognise(Server *server);

// For --same-server: files the address's keys and seats under its new certificate as well.
bool records_accept_change(Server *server, Problem *problem);

// Reads a file's first line, made safe to show. The text is empty if the file cannot be read.
void read_first_line(const char *path, char *text, size_t size);
