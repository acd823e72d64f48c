#include "stream.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* With write, a pipe's writer and reader copy alternately, which halves throughput, so this uses vmsplice. Each frame
 * gets new pages, since a reader may splice them onward and reference them indefinitely. */
struct output_buffer stream_prepare_buffer(const void *frame, size_t size_bytes)
{
	bool is_pipe = fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20) > 0;
	char *pages = is_pipe ? mmap(nullptr, size_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
			      : MAP_FAILED;
	if (pages == MAP_FAILED)
		return (struct output_buffer){frame, size_bytes};
	madvise(pages, size_bytes, MADV_HUGEPAGE);
	return (struct output_buffer){frame, size_bytes, memcpy(pages, frame, size_bytes)};
}

/* Unmaps `pages`, and returns the number of bytes spliced. */
static size_t splice_pages(char *pages, size_t size_bytes)
{
	size_t spliced_bytes = 0;
	while (spliced_bytes < size_bytes) {
		ssize_t result = vmsplice(STDOUT_FILENO,
					  &(struct iovec){pages + spliced_bytes, size_bytes - spliced_bytes}, 1, 0);
		if (result < 0)
			break;
		spliced_bytes += (size_t)result;
	}
	munmap(pages, size_bytes);
	return spliced_bytes;
}

bool stream_write_buffer(struct output_buffer buffer)
{
	size_t spliced_bytes = buffer.pages ? splice_pages(buffer.pages, buffer.size_bytes) : 0,
	       remaining_bytes = buffer.size_bytes - spliced_bytes;
	return fwrite(buffer.frame + spliced_bytes, 1, remaining_bytes, stdout) == remaining_bytes &&
	       fflush(stdout) == 0;
}
