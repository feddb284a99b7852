import pytest

from tests.faults.stores import Stores


@pytest.fixture(scope="module")
def module_stores(tmp_path_factory):
    with Stores(tmp_path_factory.mktemp("stores")) as stores:
        yield stores


@pytest.fixture
def stores(module_stores):
    module_stores.settle()
    return module_stores
