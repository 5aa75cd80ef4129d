"""A topic model in MLlib's layout, on any file system that Spark reaches: `metadata`, and its files in `data`."""

import os
import tempfile
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyspark.ml.util import DefaultParamsReader, DefaultParamsWriter, MLReader, MLWriter

from webdate_spark.topics.files import load_scheme, save_scheme

_PIECE_BYTES = 8 << 20
_FILES = ("model.json", "arrays.npz")


class ModelWriter(MLWriter):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def saveImpl(self, path: str) -> None:
        pieces = []
        with tempfile.TemporaryDirectory() as folder:
            for number, scheme in enumerate(self.model.schemes.values()):
                save_scheme(scheme, folder)
                for file, name in enumerate(_FILES):
                    content = (Path(folder) / name).read_bytes()
                    pieces += [
                        {"scheme": number, "file": file, "start": start, "bytes": content[start : start + _PIECE_BYTES]}
                        for start in range(0, len(content), _PIECE_BYTES)
                    ]
        table = pa.concat_tables(pa.Table.from_pylist([piece]) for piece in pieces)
        self.sparkSession.createDataFrame(table).write.parquet(os.path.join(path, "data"))
        DefaultParamsWriter.saveMetadata(self.model, path, self.sparkSession, {"schemes": list(self.model.schemes)})


class ModelReader(MLReader[Any]):
    def __init__(self, kind: type) -> None:
        super().__init__()
        self.kind = kind

    def load(self, path: str) -> Any:
        metadata = DefaultParamsReader.loadMetadata(path, self.sparkSession)
        with tempfile.TemporaryDirectory() as parent:
            folders = [Path(parent) / str(number) for number in range(len(metadata["schemes"]))]
            for piece in self.sparkSession.read.parquet(os.path.join(path, "data")).toLocalIterator():
                file = folders[piece.scheme] / _FILES[piece.file]
                file.parent.mkdir(exist_ok=True)
                file.touch()
                with file.open("r+b") as output:
                    output.seek(piece.start)
                    output.write(piece.bytes)
            model = self.kind(dict(zip(metadata["schemes"], map(load_scheme, folders), strict=True)))
        model._resetUid(metadata["uid"])
        DefaultParamsReader.getAndSetParams(model, metadata)
        return model
