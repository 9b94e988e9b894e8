FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --uid 10008 --no-create-home crazy-eights \
    && install -d -o crazy-eights -m 700 /data

USER crazy-eights
ENV DATABASE_PATH=/data/crazy-eights.db
WORKDIR /data
VOLUME /data

ENTRYPOINT ["crazy-eights"]
CMD ["run"]
