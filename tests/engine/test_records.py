import numba
import numpy as np

from qcade.engine.jit import layout
from qcade.engine.records import copy_of, fields_of

PET = layout(age=np.int8, weight=np.int64, paws=(np.int16, (4,)))


def test_a_copy_is_equal_and_shares_nothing():
    pet = np.array([(3, 70, [1, 2, 3, 4])], PET)[0]
    copy = copy_of(pet)
    assert copy == pet
    copy["age"], copy["paws"][0] = 4, 0
    assert (pet["age"], pet["paws"][0]) == (3, 1)


def test_fields_are_read_as_python_numbers():
    fields = fields_of(np.array([(127, 70, [1, 2, 3, 4])], PET)[0])
    assert (fields.age + 1, fields.weight, fields.paws.tolist()) == (128, 70, [1, 2, 3, 4])


def test_a_kernel_changes_the_very_record_that_it_is_given():
    @numba.njit
    def feed(pet, grams):
        pet.weight += grams

    pets = np.zeros(3, PET)
    loose = pets[2].copy()
    feed(pets[1], 5)
    feed(loose, 7)
    assert (pets["weight"].tolist(), loose["weight"]) == ([0, 5, 0], 7)


def test_numba_still_asks_us_where_a_record_is():
    weigh = numba.njit(lambda pet: pet.weight)
    assert weigh(np.ones(1, PET)[0]) == 1
    [code] = weigh.inspect_llvm().values()
    assert "@PyObject_GetBuffer(" in code
    assert "extract_record_data" not in code
