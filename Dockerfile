FROM python:3.15-slim

COPY requirements.txt /source/
RUN python3 -m venv /opt/wif && /opt/wif/bin/pip install --no-cache-dir -r /source/requirements.txt
COPY pyproject.toml README.md /source/
COPY app /source/app
COPY migrations /source/migrations
COPY examples /source/examples
RUN /opt/wif/bin/pip install --no-cache-dir --no-deps /source \
    && useradd --uid 10001 wif \
    && install -d -o wif -m 700 /data

ENV PATH=/opt/wif/bin:$PATH WIF_KAMIKAZE_DATABASE=/data/wif.db
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
# Off loopback the server refuses to start without WIF_KAMIKAZE_API_KEY.
CMD ["wif-kamikaze", "serve", "--host", "0.0.0.0"]
