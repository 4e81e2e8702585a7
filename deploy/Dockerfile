# From the top of the checkout: docker build -f deploy/Dockerfile -t jetcone .
# Then: docker run -d -p 8080:8080 -v jetcone:/var/lib/jetcone jetcone
FROM debian:bookworm-slim AS build
WORKDIR /src
COPY scripts/packages scripts/
RUN scripts/packages build && apt-get install -y --no-install-recommends dpkg-dev
COPY . .
RUN make -j"$(nproc)" deb

FROM debian:bookworm-slim
COPY --from=build /src/build/jetcone_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/jetcone_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && install -d -o jetcone -g jetcone /var/lib/jetcone
USER jetcone
VOLUME /var/lib/jetcone
EXPOSE 8080
HEALTHCHECK CMD ["jetcone", "status", "--server", "http://127.0.0.1:8080"]
ENTRYPOINT ["jetcone"]
CMD ["serve", "--config", "/etc/jetcone/jetcone.conf", "--listen", "0.0.0.0:8080"]
