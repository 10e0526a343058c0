"""The pace reads the same work from each version of Python's bytecode."""

import dis

import pytest

from zxruntime.pace.bytecode import Name, statements_of

# Every opcode of Python 3.11 to 3.15. For a new one, see what source compiles to it, and either
# teach pace/bytecode.py to read it or make sure that it stands for no work in BASIC.
READ = """
    BINARY_OP BINARY_SLICE BINARY_SUBSCR BUILD_LIST CALL CALL_FUNCTION_EX CALL_KW COMPARE_OP
    CONTAINS_OP COPY FORMAT_SIMPLE FORMAT_VALUE FORMAT_WITH_SPEC FOR_ITER JUMP_IF_FALSE_OR_POP
    JUMP_IF_TRUE_OR_POP LIST_APPEND LIST_EXTEND LOAD_ATTR LOAD_COMMON_CONSTANT LOAD_CONST LOAD_DEREF
    LOAD_FAST LOAD_FAST_AND_CLEAR LOAD_FAST_BORROW LOAD_FAST_BORROW_LOAD_FAST_BORROW LOAD_FAST_CHECK
    LOAD_FAST_LOAD_FAST LOAD_GLOBAL LOAD_METHOD LOAD_NAME LOAD_SMALL_INT POP_JUMP_BACKWARD_IF_FALSE
    POP_JUMP_BACKWARD_IF_NONE POP_JUMP_BACKWARD_IF_NOT_NONE POP_JUMP_BACKWARD_IF_TRUE
    POP_JUMP_FORWARD_IF_FALSE POP_JUMP_FORWARD_IF_NONE POP_JUMP_FORWARD_IF_NOT_NONE
    POP_JUMP_FORWARD_IF_TRUE POP_JUMP_IF_FALSE POP_JUMP_IF_NONE POP_JUMP_IF_NOT_NONE
    POP_JUMP_IF_TRUE RETURN_VALUE STORE_ATTR STORE_DEREF STORE_FAST STORE_FAST_LOAD_FAST
    STORE_FAST_STORE_FAST STORE_GLOBAL STORE_NAME STORE_SLICE STORE_SUBSCR UNARY_NEGATIVE
"""
FREE = """
    ASYNC_GEN_WRAP BEFORE_ASYNC_WITH BEFORE_WITH BUILD_CONST_KEY_MAP BUILD_INTERPOLATION BUILD_MAP
    BUILD_SET BUILD_SLICE BUILD_STRING BUILD_TEMPLATE BUILD_TUPLE CACHE CALL_INTRINSIC_1
    CALL_INTRINSIC_2 CHECK_EG_MATCH CHECK_EXC_MATCH CLEANUP_THROW CONVERT_VALUE COPY_FREE_VARS
    DELETE_ATTR DELETE_DEREF DELETE_FAST DELETE_GLOBAL DELETE_NAME DELETE_SUBSCR DICT_MERGE
    DICT_UPDATE END_ASYNC_FOR END_FOR END_SEND ENTER_EXECUTOR EXIT_INIT_CHECK EXTENDED_ARG GET_AITER
    GET_ANEXT GET_AWAITABLE GET_ITER GET_LEN GET_YIELD_FROM_ITER IMPORT_FROM IMPORT_NAME IMPORT_STAR
    INTERPRETER_EXIT IS_OP JUMP_BACKWARD JUMP_BACKWARD_NO_INTERRUPT JUMP_FORWARD KW_NAMES
    LIST_TO_TUPLE LOAD_ASSERTION_ERROR LOAD_BUILD_CLASS LOAD_CLASSDEREF LOAD_CLOSURE
    LOAD_FROM_DICT_OR_DEREF LOAD_FROM_DICT_OR_GLOBALS LOAD_LOCALS LOAD_SPECIAL LOAD_SUPER_ATTR
    MAKE_CELL MAKE_FUNCTION MAP_ADD MATCH_CLASS MATCH_KEYS MATCH_MAPPING MATCH_SEQUENCE NOP
    NOT_TAKEN POP_EXCEPT POP_ITER POP_TOP PRECALL PREP_RERAISE_STAR PRINT_EXPR PUSH_EXC_INFO
    PUSH_NULL RAISE_VARARGS RERAISE RESERVED RESUME RETURN_CONST RETURN_GENERATOR SEND
    SETUP_ANNOTATIONS SET_ADD SET_FUNCTION_ATTRIBUTE SET_UPDATE SWAP TO_BOOL TRACE_RECORD
    UNARY_INVERT UNARY_NOT UNARY_POSITIVE UNPACK_EX UNPACK_SEQUENCE WITH_EXCEPT_START YIELD_VALUE
"""


def test_the_pace_knows_every_opcode_of_this_python():
    # Numbers above 255 are the compiler's own, and `dis` never shows an instrumented opcode.
    real = {name for name, n in dis.opmap.items() if n < 256 and "INSTRUMENTED_" not in name}
    assert real - {*READ.split(), *FREE.split()} == set()


def read(source):
    namespace = {}
    exec(f"def f(a, b):\n    {source}\n", namespace)
    return statements_of(namespace["f"].__code__, lambda row: None)


@pytest.mark.parametrize("length", [3, 30, 31, 300])
@pytest.mark.parametrize("items", [[-1, 0, 7, 1000, 0.5], ["", "a"]])
def test_a_list_of_any_length_is_an_item_for_each_constant(items, length):
    values = (items * length)[:length]
    [statement] = read(f"x = {values}")
    assert statement.operators == ["item"] * length
    assert statement.operands[:length] == values


@pytest.mark.parametrize("value", [-1, 0, 255, 256, "", "a", True, False, None])
def test_a_literal_is_an_operand_and_no_result(value):
    assert read(f"x = {value!r}")[0].operands[0] == value
    assert not read(f"return {value!r}")[0].returns


@pytest.mark.parametrize("builtin", ["any", "all", "tuple", "list", "set"])
def test_a_builtin_over_a_generator_is_one_call_and_no_loop(builtin):
    [statement] = read(f"x = {builtin}(each for each in a)")
    names = [operand for operand in statement.operands if isinstance(operand, Name)]
    assert names == [Name(builtin), Name("a")]
    assert (statement.calls, statement.tests, statement.is_for) == (True, 0, False)


def test_a_keywords_name_is_no_operand():
    assert "end" not in read("b(a, end=1)")[0].operands


@pytest.mark.parametrize("source", ["x = a[b]", "x = a[1:3]", "x = a[b:]", "a[b:] = b"])
def test_a_subscript_or_a_slice_is_one_operator(source):
    assert read(source)[0].operators == ["[]"]
