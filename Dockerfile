FROM node:20-bookworm AS package
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:20-bookworm-slim
RUN --mount=from=package,source=/tmp,target=/package \
  npm install -g /package/headgate-*.tgz && install -d -o node -g node /data
USER node
ENV HEADGATE_HOST=0.0.0.0 HEADGATE_DATA_DIR=/data
VOLUME /data
EXPOSE 7420
HEALTHCHECK --start-period=30s \
  CMD node -e "fetch('http://127.0.0.1:7420/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"
ENTRYPOINT ["headgate"]
CMD ["serve"]
