# The engine's runtime is an npm package, and only it can compile the engine's Python.
FROM node:22-slim AS pyodide
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --omit=dev

FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.14,<0.15"
# Without compiled bytecode, every cold start would compile the dependencies again.
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never UV_PROJECT_ENVIRONMENT=/opt/venv
WORKDIR /source
# The dependencies and the runtime come first, so that a change to the source reuses their layers.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY --from=pyodide /usr/local/bin/node /usr/local/bin/node
COPY --from=pyodide /source/node_modules node_modules
COPY package.json ./
COPY scripts scripts
RUN python -m scripts.building.runtime
COPY . .
RUN uv sync --frozen --no-dev --no-editable
RUN /opt/venv/bin/python -m scripts.building.engine /opt/engine

# The source stays behind, where it cannot shadow the installed package.
FROM python:3.11-slim
# This image has no bytecode for the standard library, and only root can write it.
RUN python -m compileall -q -x '/(test|tests|site-packages)/' /usr/local/lib/python3.11
RUN useradd --uid 10001 --create-home lab
COPY --from=build /opt/venv /opt/venv
COPY --from=build /opt/engine /opt/engine
ENV PATH=/opt/venv/bin:$PATH PORT=8000 BOUNDARY_LAB_ENGINE=/opt/engine
USER 10001
WORKDIR /home/lab
EXPOSE 8000
CMD ["boundary-lab", "--host", "0.0.0.0"]
