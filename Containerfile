# A public avatar service, which holds the bundle and nothing else:
#
#     scripts/package bundle dist
#     podman build --format docker -t marbler dist
#     podman run -p 8080:8080 marbler
#
# The first command puts a copy of this file in dist, with the bundle's name filled in.
# An image in the OCI format would lose the health check.
FROM scratch
ARG BUNDLE=marbler-VERSION-linux-CPU
ADD $BUNDLE.tar.gz /opt/
ENV PATH=/opt/$BUNDLE
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s CMD ["marbler", "serve", "--probe"]
ENTRYPOINT ["marbler"]
CMD ["serve", "avatar", "--public", "--listen", "0.0.0.0"]
