# Finds what the library's headers need, in this build and again wherever they are installed.
if(NOT TARGET cbf::dependencies)
  find_path(CBF_XXHASH_INCLUDE_DIR xxhash.h)
  find_path(CBF_LZMA_INCLUDE_DIR lzma.h)
  find_library(CBF_LZMA_LIBRARY lzma)
  if(NOT CBF_XXHASH_INCLUDE_DIR OR NOT CBF_LZMA_INCLUDE_DIR OR NOT CBF_LZMA_LIBRARY)
    message(FATAL_ERROR "cbf needs xxHash and liblzma: apt install libxxhash-dev liblzma-dev")
  endif()
  add_library(cbf::dependencies INTERFACE IMPORTED GLOBAL)
  target_include_directories(cbf::dependencies INTERFACE
    ${CBF_XXHASH_INCLUDE_DIR} ${CBF_LZMA_INCLUDE_DIR})
  target_link_libraries(cbf::dependencies INTERFACE ${CBF_LZMA_LIBRARY})
endif()
