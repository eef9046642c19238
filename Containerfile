# podman build --format docker -t ttt .      (the default format drops the health check)
# podman run -d --network slirp4netns:port_handler=slirp4netns -p 7333:7333 -p 8080:8080 -v ttt:/var/lib/ttt ttt
ARG BASE=docker.io/library/debian:12-slim

FROM $BASE AS build
COPY . /source
RUN cd /source && . scripts/lib.sh && need $build_packages \
    && configure /build -DTTT_SCREEN=OFF && build /build ttt-server ttt-admin \
    && strip /build/ttt-server /build/ttt-admin
# The libraries' packages have other names in each release of Debian, so they are looked up.
RUN objdump -p /build/ttt-server /build/ttt-admin | awk '$1 == "NEEDED" { print "*-linux-*/" $2 }' \
    | xargs dpkg -S | cut -d: -f1 | sort -u > /build/packages

FROM $BASE
COPY --from=build /build/packages /tmp/packages
RUN apt-get update && xargs apt-get install -y --no-install-recommends < /tmp/packages \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 733 ttt && install -d -o ttt -m 700 /var/lib/ttt
COPY --from=build /build/ttt-server /build/ttt-admin /usr/local/bin/
USER 733
VOLUME /var/lib/ttt
EXPOSE 7333 8080
HEALTHCHECK CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -qx ok <&3"]
# The server is process 1 and handles SIGTERM, so stopping tells every client and exits with status 0.
# Flags after the image's name are added to these.
ENTRYPOINT ["ttt-server", "--public", "--web-port", "8080", "--db", "/var/lib/ttt/games.db"]
