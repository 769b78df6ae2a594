# From the repository's root: docker build --file deploy/Dockerfile --tag race24 .

FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY solver solver
COPY server server
COPY client client
RUN python -m venv --without-pip /opt/race24 \
 && python -m pip --python /opt/race24/bin/python install --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 2424 --no-create-home --shell /usr/sbin/nologin race24 \
 && install --directory --owner race24 --group race24 --mode 700 /data
COPY --from=build /opt/race24 /opt/race24
ENV PATH=/opt/race24/bin:$PATH RACE24_DATA_DIR=/data RACE24_PORT=2424 RACE24_LOG_FORMAT=json
USER 2424
EXPOSE 2424
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["python", "-c", "\
import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['RACE24_PORT']), timeout=4); \
server.request('GET', '/healthz'); \
sys.exit(server.getresponse().status != 200)"]
CMD ["race24", "serve"]
