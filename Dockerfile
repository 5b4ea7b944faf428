FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/quod
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
# The libraries' own tests are never imported, so they get no bytecode.
RUN /opt/quod/bin/pip install --no-cache-dir --no-compile -c constraints.txt . \
    && (/opt/quod/bin/python -m compileall -qq -j 0 -x '/tests?/' /opt/quod/lib || true)

FROM python:3.11-slim
# llama.cpp needs OpenMP's runtime.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --uid 1000 quod && install -d -o quod -g quod /data
COPY --from=build /opt/quod /opt/quod
ENV PATH=/opt/quod/bin:$PATH QUOD_HOME=/data
USER 1000:1000
WORKDIR /data
# Models and history.
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8765, timeout=8); c.request('GET', '/api/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["quod"]
# This address needs QUOD_TOKEN.
CMD ["serve", "--host", "0.0.0.0", "--port", "8765"]
