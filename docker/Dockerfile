# From the repository's root: docker build -f docker/Dockerfile -t spar .

# The run-time packages below are named as in Debian 12.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
# The tools have a layer of their own, which a change to the sources leaves alone.
COPY .make/setup .make/
RUN .make/setup make compiler web
COPY . .
RUN make optimised && strip build/spar

FROM ${BASE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libassimp5 libcsv3 \
        libjansson4 libmicrohttpd12 libnats3.4 libpopt0 libsqlite3-0 libwebsockets17 libyaml-0-2 \
        libzstd1 \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin spar \
    && install -d -o spar -g spar /data
COPY --from=build /src/build/spar /usr/local/bin/
COPY docker/healthcheck /usr/local/bin/spar-healthcheck
COPY examples /usr/local/share/spar/examples

USER 10001:10001
ENV SPAR_HOST=0.0.0.0 SPAR_PORT=8080 SPAR_DATA=/data
WORKDIR /usr/local/share/spar
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["spar-healthcheck"]
ENTRYPOINT ["spar"]
CMD ["serve"]
