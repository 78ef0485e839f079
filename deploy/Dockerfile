# From the top of the checkout: docker build --file deploy/Dockerfile --tag guildhall .
FROM node:24-slim AS build
WORKDIR /build
COPY . .
RUN npm ci --ignore-scripts && npm pack
WORKDIR /app
RUN tar --extract --strip-components=1 --file /build/guildhall-*.tgz && cp /build/package-lock.json .
# With them listed, --omit=dev would keep Prisma's tools as optional peers. The lockfile still decides each version.
RUN npm pkg delete devDependencies && npm install --ignore-scripts

# The embedded database's lock needs glibc, so the base is not Alpine.
FROM node:24-slim
COPY --from=build /app /app
RUN ln --symbolic /app/dist/cli/main.js /usr/local/bin/guildhall && install --directory --owner=1000 --group=1000 /data
USER 1000:1000
WORKDIR /data
VOLUME /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=4000 GUILDHALL_DATA_DIR=/data
EXPOSE 4000
HEALTHCHECK --start-period=5m --timeout=20s CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["guildhall", "serve"]
