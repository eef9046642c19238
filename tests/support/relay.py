"""Stands between a client and a local port: relay.py MODE PORT_FILE LOG.

It prints its own port, and adds all that passes to LOG. It reads PORT_FILE for each connection, so a
test can lead it to another server. MODE is one of:

tunnel    passes everything on
proxy     refuses whatever is not HTTP
redirect  sends every request to https
late      passes the first connection's bytes on only after the server has spoken
"""
import select
import socket
import sys
import threading
from pathlib import Path

mode, port_file, log = sys.argv[1:]


def carry(near: socket.socket, is_first: bool) -> None:
    with near, socket.create_connection(("127.0.0.1", int(Path(port_file).read_text()))) as far:
        if mode == "late" and is_first:
            near.sendall(far.recv(65536))
        elif mode in ("proxy", "redirect") and near.recv(4, socket.MSG_PEEK) != b"GET ":
            near.recv(65536)
            return near.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        elif mode == "redirect":
            near.recv(65536)
            return near.sendall(b"HTTP/1.1 301 Moved\r\nLocation: https://a.test/ttt/ws\r\n\r\n")
        while data := (source := select.select([near, far], [], [])[0][0]).recv(65536):
            with open(log, "ab") as file:
                file.write(data.replace(b"\0", b"."))
            (far if source is near else near).sendall(data)


with socket.create_server(("127.0.0.1", 0)) as listener:
    Path(log).touch()
    print(f"port {listener.getsockname()[1]}", flush=True)
    for count in range(1000):
        threading.Thread(target=carry, args=(listener.accept()[0], count == 0), daemon=True).start()
