# Any image with Python 3.11 to 3.14, its venv module, glibc and useradd.
ARG BASE=docker.io/library/python:3.13-slim

FROM $BASE AS build
ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /source
# The dependencies come first, so that a change to Kletka alone reuses their layer.
COPY requirements.txt constraints.txt ./
RUN python3 -m venv /opt/kletka \
    && /opt/kletka/bin/pip install -c constraints.txt -r requirements.txt
COPY . .
RUN /opt/kletka/bin/pip install --no-deps . \
    && /opt/kletka/bin/pip uninstall --yes pip setuptools \
    && cd /opt/kletka/lib/python3*/site-packages \
    && find numba numpy twisted -type d \( -name tests -o -name test \) -prune -exec rm -r {} +

FROM $BASE
RUN useradd --uid 10001 --user-group --home-dir /data kletka \
    && install -d -m 700 -o kletka -g kletka /data
COPY --from=build /opt/kletka /opt/kletka
ENV PATH=/opt/kletka/bin:$PATH KLETKA_DATA_DIR=/data PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=10s --start-period=2m CMD ["python", "-m", "config.server.healthcheck"]
# Process 1 gets only the signals that it handles, and Python handles this one from its start.
STOPSIGNAL SIGINT
ENTRYPOINT ["kletka"]
CMD ["serve", "--host", "0.0.0.0"]
