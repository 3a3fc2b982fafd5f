// RUN: %migrate | FileCheck %s
// RUN: make -C %t
// CHECK: === Makefile
// CHECK-NEXT: # Once -arch=sm_13.
// CHECK-NEXT: SMS ?= 75{{$}}
// CHECK-NEXT: LOOPED = -m64 $(foreach s,$(SMS),-gencode arch=compute_$(s),code=[sm_$(s),compute_$(s)]){{$}}
// CHECK-NEXT: LISTED = -gencode arch=compute_75,code=\"sm_75,compute_75\"{{$}}
// CHECK-NEXT: MIXED = -gencode=arch=compute_80,code=sm_80{{$}}
// CHECK-NEXT: ARCH := sm_75
// CHECK-NEXT: ifeq ($(ARCH),sm_13)
// CHECK: nvcc $(LOOPED) $< -o $@ -ldl{{$}}
//--- Makefile
# Once -arch=sm_13.
SMS ?= 30 35 50
LOOPED = -m32 $(foreach s,$(SMS),-gencode arch=compute_$(s),code=sm_$(s))
LISTED = -gencode arch=compute_20,code=sm_20 \
         -gencode arch=compute_30,code=sm_30
LISTED += -gencode arch=compute_35,code=\"sm_35,compute_35\"
MIXED = -gencode=arch=compute_50,code=sm_50 -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_70,code=sm_70
ARCH := sm_20
ifeq ($(ARCH),sm_13)
$(error sm_13 is too old)
endif
all: looped listed mixed plain
looped: main.cu
	nvcc $(LOOPED) $< -o $@ -lnvToolsExt -lcutil_x86_64
listed: main.cu
	nvcc $(LISTED) $< -o $@
mixed: main.cu
	nvcc $(MIXED) -c $< -o $@
plain: main.cu
	nvcc -arch $(ARCH) -Xptxas -abi=no -po maxrregcount=32 -c $< -o $@
//--- main.cu
__global__ void kernel() {}
int main() { kernel<<<1, 1>>>(); }
