import os

import pytest

os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"


@pytest.fixture(scope="session")
def spark():
    from webdate_spark.spark.session import start_session
    from webdate_spark.spark.tuning import sql_settings

    session = start_session("local[2]", {"spark.sql.shuffle.partitions": "2"})
    # As the job plans a small night.
    for name, value in sql_settings(session, 0).items():
        session.conf.set(name, value)
    yield session
    session.stop()
