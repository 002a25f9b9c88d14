import pytest

from tests.readers.studies import Study


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path / "Mes études à moi")
