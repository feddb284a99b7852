# From the root of the checkout: docker build -f deploy/Dockerfile -t meeplehall .
FROM python:3.12-slim AS build
COPY pyproject.toml constraints.txt README.md /src/
COPY service /src/service
COPY workers /src/workers
RUN python -m venv /opt/meeplehall \
    && /opt/meeplehall/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM python:3.12-slim
COPY --from=build /opt/meeplehall /opt/meeplehall
RUN useradd --uid 10001 --create-home meeplehall
USER 10001
WORKDIR /home/meeplehall

# Kernels for the builder's own CPU would be compiled anew on any other. If all your machines are
# newer, name their kind, such as x86-64-v3, and HARD searches more in its time.
ARG CPU=generic
ENV PATH=/opt/meeplehall/bin:$PATH \
    NUMBA_CPU_NAME=$CPU \
    NUMBA_CPU_FEATURES="" \
    NUMBA_CACHE_DIR=/home/meeplehall/kernels \
    MEEPLEHALL_HOST=0.0.0.0 \
    MEEPLEHALL_LOG_FORMAT=json
RUN meeplehall compile

EXPOSE 8000
ENTRYPOINT ["meeplehall"]
CMD ["serve"]
